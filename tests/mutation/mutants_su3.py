from mutants import Mutant


def su3(bug, file, right, wrong, variant="tuned"):
    return Mutant("su3", bug, f"apps/su3/{file}", right, wrong, f"--variant {variant}")


MUTANTS = [
    su3("wrong sign", "site.h", "- x.im * y.im", "+ x.im * y.im"),
    su3("swapped index", "site.h", "b->row[k].e[column]", "b->row[column].e[k]", variant="baseline"),
    su3("transposed result", "tuned.c", "row[row].e[column] =", "row[column].e[row] ="),
    su3("wrong link", "soa.c", "first % LINKS", "item % LINKS", variant="soa"),
    su3(
        "conversion drops a block",
        "convert.c",
        "ferry_divide_up(problem->sites,",
        "ferry_divide_up(problem->sites - 64,",
        variant="soa",
    ),
    su3(
        "dropped tail",
        "directives.c",
        "items = problem->sites * SITE_ELEMENTS;",
        "items = problem->sites * SITE_ELEMENTS - 1;",
        variant="baseline",
    ).under_fast_math_too(),
    su3(
        "kernel that does nothing",
        "directives.c",
        "items = problem->sites * SITE_ELEMENTS;",
        "items = 0;",
        variant="baseline",
    ).under_fast_math_too(),
    su3(
        "one NaN",
        "directives.c",
        "= row_times(&a->link[j].row[row], &b[j], column);",
        "= row_times(&a->link[j].row[row], &b[j], column);"
        " if (a->index == 77 && element == 9) c->link[0].row[0].e[0].im = NAN;",
        variant="baseline",
    ),
    su3(
        "missing download",
        "problem.c",
        "    download_c(job);\n    check[",
        "    check[",
    ),
]
