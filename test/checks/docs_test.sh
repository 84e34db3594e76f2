#!/usr/bin/env bash
# Every C block of the manual compiles as it stands, and the README's first is the chat example.
# It reports as a cmocka program does, for `make test`.
# shellcheck source=test/checks/common.sh
source "$(dirname "$0")/common.sh"

read -ra cc <<<"${CC:-cc}"

shopt -s nullglob
for page in README.md docs/*.md; do
    extract_blocks "$page" c "$scratch/$page/%d.c"
    for block in "$scratch/$page"/*.c; do
        run_case "$page, C block $(basename "$block" .c)" "${cc[@]}" -std=c11 -Iinclude \
            -Wall -Wextra -Wno-unused-function -Werror -fsyntax-only "$block"
    done
done
run_case "README.md shows the chat" diff -u examples/chat/chat.c "$scratch/README.md/1.c"
((failures == 0))
