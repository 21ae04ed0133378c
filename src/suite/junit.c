// Results as JUnit XML, in the dialect that CI services share.
#include "suite/suite.h"

#include "base/files.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A file's name may be any bytes.
static bool is_utf8(const char *text)
{
    json_t *checked = json_string(text);
    const bool valid = checked != NULL;
    json_decref(checked);
    return valid;
}

// What XML 1.0 cannot hold, even by reference, becomes a question mark.
static void put_text(FILE *xml, const char *text)
{
    const bool utf8 = is_utf8(text);
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputc('?', xml);
            text += 2;
        } else if (strchr("&<>\"'\t\n\r", byte)) {
            fprintf(xml, "&#%d;", byte);
        } else {
            fputc(byte < ' ' || (byte >= 0x80 && !utf8) ? '?' : byte, xml);
        }
    }
}

static void put_attribute(FILE *xml, const char *name, const char *value)
{
    if (value) {
        fprintf(xml, " %s=\"", name);
        put_text(xml, value);
        fputc('"', xml);
    }
}

// "%f" would follow the locale.
static void put_time(FILE *xml, double seconds)
{
    const long long milliseconds = (long long)(seconds * 1000.0);
    fprintf(xml, " time=\"%lld.%03lld\"", milliseconds / 1000, milliseconds % 1000);
}

static void put_attachment(FILE *xml, const char *path)
{
    if (path) {
        fputs("[[ATTACHMENT|", xml);
        put_text(xml, path);
        fputs("]]\n", xml);
    }
}

static void put_failure(FILE *xml, const plumb_case *result)
{
    const char *element = result->verdict == PLUMB_VERDICT_ERROR ? "error" : "failure";
    fprintf(xml, "      <%s", element);
    put_attribute(xml, "type", plumb_verdict_name(result->verdict));
    put_attribute(xml, "message", result->message);
    fputc('>', xml);
    put_text(xml, result->message ? result->message : "");
    for (size_t i = 0; result->attribution && i < result->attribution->line_count; i++) {
        fprintf(xml, "\n%s: ", result->attribution->lines[i].label);
        put_text(xml, result->attribution->lines[i].text);
    }
    if (result->cause_message) {
        fputs("\ncause: ", xml);
        put_text(xml, result->cause_message);
    }
    fprintf(xml, "</%s>\n", element);
    if (result->actual_path) {
        fputs("      <system-out>", xml);
        put_attachment(xml, result->diff_path);
        put_attachment(xml, result->actual_path);
        fputs("</system-out>\n", xml);
    }
}

static void put_case(FILE *xml, const plumb_case *result, const char *suite_name)
{
    fputs("    <testcase", xml);
    put_attribute(xml, "classname", suite_name);
    put_attribute(xml, "name", result->name);
    put_attribute(xml, "file", result->scene_path);
    put_time(xml, result->seconds);
    if (plumb_verdict_passes(result->verdict)) {
        fputs("/>\n", xml);
        return;
    }
    fputs(">\n", xml);
    if (result->verdict == PLUMB_VERDICT_SKIPPED) {
        fputs("      <skipped", xml);
        put_attribute(xml, "message", result->message);
        fputs("/>\n", xml);
    } else {
        put_failure(xml, result);
    }
    fputs("    </testcase>\n", xml);
}

static void open_group(FILE *xml, const char *start, const plumb_results *results, const char *name)
{
    size_t errors = 0;
    for (size_t i = 0; i < results->count; i++) {
        errors += results->cases[i].verdict == PLUMB_VERDICT_ERROR;
    }
    fputs(start, xml);
    put_attribute(xml, "name", name);
    fprintf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", results->count,
            results->failed - errors, errors);
    put_time(xml, results->seconds);
    fputs(">\n", xml);
}

plumb_status plumb_suite_write_junit(const plumb_results *results, const char *suite_name,
                                     const char *path, plumb_error *err)
{
    char *text = NULL;
    size_t size = 0;
    FILE *xml = open_memstream(&text, &size);
    if (!xml) {
        return PLUMB_FAIL_MEMORY(err);
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", xml);
    open_group(xml, "<testsuites", results, "plumbline");
    open_group(xml, "  <testsuite", results, suite_name);
    for (size_t i = 0; i < results->count; i++) {
        put_case(xml, &results->cases[i], suite_name);
    }
    fputs("  </testsuite>\n</testsuites>\n", xml);
    const bool whole = !ferror(xml);
    const plumb_status status = fclose(xml) == 0 && whole && text
                                    ? plumb_file_write(path, text, size, err)
                                    : PLUMB_FAIL_MEMORY(err);
    free(text);
    return status;
}
