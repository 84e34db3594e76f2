/* Rows of numbers in a text file, as recorders write them and as editors and spreadsheets save them
 * again: any line ending, the usual separators, quotes, comments, decimal commas. */
#ifndef TRANSPORT_SIM_TABLE_H
#define TRANSPORT_SIM_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SIM_TABLE_CELLS = 2 };

typedef struct sim_text {
    const char *start, *end;
} sim_text;

typedef struct sim_row {
    uint32_t line; /* counted from 1 */
    uint32_t cell_count;
    sim_text cells[SIM_TABLE_CELLS]; /* the first of them */
    sim_text text;                   /* without its comment */
} sim_row;

typedef struct sim_table {
    sim_text rest;
    uint32_t line;
    bool has_decimal_commas;
} sim_table;

sim_table sim_table_over(const char *text, size_t size);

/* Finds the next row that has a cell. */
bool sim_table_next(sim_table *table, sim_row *row);

/* Whether it begins as a number does, or stands in for one as "NaN" does. A heading does not. */
bool sim_cell_looks_numeric(sim_text cell);

/* Reads a number that is not negative. Returns NULL, or what is wrong with the cell. */
const char *sim_table_number(sim_table *table, sim_text cell, double *number);

#endif
