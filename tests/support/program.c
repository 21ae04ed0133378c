#include "support/program.h"

#include "support/scratch.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

program_run run_shell(const char *line)
{
    const char *script =
        format_text("cd '%s' && { %s\n} </dev/null >.stdout 2>.stderr", scratch_folder(), line);
    const int result = system(script); // NOLINT(cert-env33-c, concurrency-mt-unsafe): the purpose
    const program_run run = {.status = WEXITSTATUS(result),
                             .out = read_test_file(scratch_path(".stdout"), NULL),
                             .err = read_test_file(scratch_path(".stderr"), NULL)};
    cr_assert(WIFEXITED(result) && run.status < 126, "%s\ndid not run to its end:\n%s", line,
              run.err);
    return run;
}

program_run run_plumbline(const char *format, ...)
{
    char words[4096];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    cr_assert(length < (int)sizeof words);
    return run_shell(format_text("'%s' %s", PLUMB_PROGRAM, words));
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs yet
void use_decimal_commas(void)
{
    const program_run run = run_shell("localedef -i de_DE -f ISO-8859-1 ./comma");
    cr_assert(run.status == 0, "%s", run.err);
    cr_assert(setenv("LOCPATH", scratch_folder(), 1) == 0 && setlocale(LC_ALL, "comma"));
    cr_assert_str_eq(format_text("%.1f", 0.5), "0,5");
}
// NOLINTEND(concurrency-mt-unsafe)

void expect_said(program_run run, int status, const char *wanted)
{
    cr_expect(run.status == status && (strstr(run.out, wanted) || strstr(run.err, wanted)),
              "wanted %d and \"%s\", got %d:\n%s%s", status, wanted, run.status, run.out, run.err);
}
