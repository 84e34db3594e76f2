#!/usr/bin/env bash
# Every row of docs/faults.md names tests, and each of them is in the file that it follows.
# It reports as a cmocka program does, for `make test`.
# shellcheck source=test/checks/common.sh
source "$(dirname "$0")/common.sh"

# A C test must be in its program's list; the packages' runners find theirs by reflection.
# usage: has_test FILE NAME
has_test() {
    case $1 in
    *.c) grep -qE "(_TEST|cmocka_unit_test[a-z_]*)\($2[,)]" "$1" ;;
    *) grep -qE "(void|func) $2\(" "$1" ;;
    esac || ! echo "$1 has no test $2"
}

# usage: tests_exist CELL
tests_exist() {
    local word file=/dev/null count=0
    for word in ${1//[\`:;,]/ }; do
        if [[ $word == */* ]]; then
            file=test/$word
        else
            has_test "$file" "$word" || return
            count=$((count + 1))
        fi
    done
    ((count > 0))
}

while IFS='|' read -r _ fault _ tests _; do
    run_case "${fault# }" tests_exist "$tests"
done < <(grep '^| ' docs/faults.md | tail -n +2)
((failures == 0))
