#ifndef PLUMB_JUDGE_MARKDOWN_H
#define PLUMB_JUDGE_MARKDOWN_H

#include "plumbline/judge.h"

// Writes a summary that fits a comment on a pull request.
plumb_status plumb_judgement_write_markdown(const plumb_judgement *judgement, const char *path,
                                            plumb_error *err);

#endif
