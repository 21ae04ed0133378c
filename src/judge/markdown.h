#ifndef PLUMB_JUDGE_MARKDOWN_H
#define PLUMB_JUDGE_MARKDOWN_H

#include "plumbline/judge.h"

// Refuses a name of another kind of file, and sees to it that a run which is cut short does not
// leave an earlier summary behind.
plumb_status plumb_markdown_prepare(const char *path, plumb_error *err);

// Writes a summary that fits a comment on a pull request.
plumb_status plumb_judgement_write_markdown(const plumb_judgement *judgement, const char *path,
                                            plumb_error *err);

#endif
