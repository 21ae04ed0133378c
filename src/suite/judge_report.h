// A judgement's entries in the HTML report.
#ifndef PLUMB_SUITE_JUDGE_REPORT_H
#define PLUMB_SUITE_JUDGE_REPORT_H

#include "plumbline/judge.h"
#include "plumbline/report.h"

// `shot` is after's, and `images` are before's and after's. Each may be NULL.
plumb_status plumb_report_add_judged(plumb_report *report, const plumb_judged_shot *judged,
                                     plumb_context *context, const plumb_shot *shot,
                                     plumb_image *const images[2], plumb_error *err);

// Adds the unrun lines and the notes, and writes the page.
plumb_status plumb_report_finish_judgement(plumb_report *report, const plumb_judgement *judgement,
                                           plumb_error *err);

#endif
