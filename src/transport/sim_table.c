/* Neither strtod() nor <ctype.h> is used: both follow the app's locale. */
#include "transport/sim_table.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 64, MAX_EXPONENT_DIGITS = 3 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define FULL_WIDTH_PREFIX "\xEF\xBC"
#define NO_BREAK_SPACE "\xC2\xA0"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t length_of(sim_text text) {
    return (size_t)(text.end - text.start);
}

static bool skip(sim_text *text, const char *prefix) {
    size_t length = strlen(prefix);
    if (length_of(*text) < length || memcmp(text->start, prefix, length) != 0)
        return false;
    text->start += length;
    return true;
}

sim_table sim_table_over(const char *text, size_t size) {
    sim_table table = {.rest = {text, text + size}};
    skip(&table.rest, BYTE_ORDER_MARK);
    return table;
}

static bool contains(sim_text text, char c) {
    return memchr(text.start, c, length_of(text)) != NULL;
}

/* What a spreadsheet writes in place of a number is no comment. */
static bool is_spreadsheet_error(sim_text text) {
    static const char errors[][8] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (skip(&text, errors[i]))
            return true;
    return false;
}

static sim_text take_line(sim_text *rest) {
    sim_text line = {rest->start, rest->start};
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    rest->start = line.end;
    skip(rest, "\r");
    skip(rest, "\n");
    const char *comment = memchr(line.start, '#', length_of(line));
    if (comment && !is_spreadsheet_error((sim_text){comment, line.end}))
        line.end = comment;
    return line;
}

/* How many bytes at `at` lie between cells. */
static size_t gap_at(sim_text line, const char *at, bool splits_digits) {
    switch (*at) {
    case ' ':
    case '\t':
    case ';':
    case '|':
    case '"':
        return 1;
    case ',':
        return splits_digits || at == line.start || at + 1 == line.end || !is_digit(at[-1]) ||
               !is_digit(at[1]);
    default:
        return at + 1 < line.end && memcmp(at, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
    }
}

static void split(sim_row *row, bool splits_digits) {
    row->cell_count = 0;
    for (const char *at = row->text.start; at < row->text.end;) {
        sim_text cell = {at, at};
        while (cell.end < row->text.end && !gap_at(row->text, cell.end, splits_digits))
            cell.end++;
        if (cell.end == at) {
            at += gap_at(row->text, at, splits_digits);
            continue;
        }
        if (row->cell_count < SIM_TABLE_CELLS)
            row->cells[row->cell_count] = cell;
        row->cell_count++;
        at = cell.end;
    }
}

bool sim_table_next(sim_table *table, sim_row *row) {
    while (table->rest.start < table->rest.end) {
        row->line = ++table->line;
        row->text = take_line(&table->rest);
        /* A comma between digits is a decimal one if the row has no decimal point, and has another
         * separator or quotes. */
        split(row, contains(row->text, '.'));
        if (row->cell_count == 1 && !contains(row->text, '"'))
            split(row, true);
        if (row->cell_count > 0)
            return true;
    }
    return false;
}

bool sim_cell_looks_numeric(sim_text cell) {
    static const char stand_ins[][12] = {"NaN", "nan", "Inf", "inf", "Infinity", "N/A", "n/a"};
    (void)(skip(&cell, "+") || skip(&cell, "-"));
    skip(&cell, ".");
    for (size_t i = 0; i < sizeof stand_ins / sizeof *stand_ins; i++) {
        sim_text rest = cell;
        if (skip(&rest, stand_ins[i]) && rest.start == rest.end)
            return true;
    }
    if (is_spreadsheet_error(cell))
        return true;
    if (skip(&cell, FULL_WIDTH_PREFIX))
        return cell.start < cell.end && (uint8_t)*cell.start >= 0x90 &&
               (uint8_t)*cell.start <= 0x99;
    return cell.start < cell.end && is_digit(*cell.start);
}

/* Appends digits to `value`, and returns how many. */
static int take_digits(sim_text *text, double *value) {
    int count = 0;
    for (; text->start < text->end && is_digit(*text->start); count++)
        *value = *value * 10 + (*text->start++ - '0');
    return count;
}

static bool take_exponent(sim_text *text, int *exponent) {
    if (!skip(text, "e") && !skip(text, "E"))
        return true;
    bool is_negative = !skip(text, "+") && skip(text, "-");
    double value = 0;
    int digits = take_digits(text, &value);
    if (digits == 0 || digits > MAX_EXPONENT_DIGITS)
        return false;
    *exponent += is_negative ? -(int)value : (int)value;
    return true;
}

static double times_power_of_ten(double value, int exponent) {
    double power = 1;
    double factor = 10;
    for (int rest = abs(exponent); rest > 0; rest /= 2) {
        power *= rest % 2 ? factor : 1;
        factor *= factor;
    }
    return exponent < 0 || value == 0 ? value / power : value * power;
}

const char *sim_table_number(sim_table *table, sim_text cell, double *number) {
    if (length_of(cell) > MAX_NUMBER_LENGTH)
        return "is too long for a number";
    bool is_negative = !skip(&cell, "+") && skip(&cell, "-");
    double digits = 0;
    int whole_digits = take_digits(&cell, &digits);
    bool could_be_thousands = digits > 0 && whole_digits <= 3;
    bool has_comma = skip(&cell, ",");
    int decimals = has_comma || skip(&cell, ".") ? take_digits(&cell, &digits) : 0;
    int exponent = -decimals;
    if (whole_digits + decimals == 0 || !take_exponent(&cell, &exponent) || cell.start < cell.end)
        return "is not a number";
    if (is_negative && digits > 0)
        return "is negative";
    if (has_comma && could_be_thousands && decimals == 3 && !table->has_decimal_commas)
        return "may have a decimal comma or a thousands separator; use a point, or no separator";
    table->has_decimal_commas |= has_comma;
    *number = times_power_of_ten(digits, exponent);
    return NULL;
}
