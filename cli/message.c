#include "cli/message.h"

#include <ptxfe/print.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void mask_control_bytes(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7F)
            *text = '?';
}

__attribute__((format(printf, 2, 0))) static void
write_complaint(struct sink errors, const char *format, va_list arguments)
{
    char message[8192] = "ptxfe: error: ";
    size_t length = strlen(message);
    vsnprintf(message + length, sizeof message - length, format, arguments);
    mask_control_bytes(message);
    length = strlen(message);
    message[length++] = '\n';
    errors.write(errors.context, message, length);
}

void complain_to(struct sink errors, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_complaint(errors, format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_complaint((struct sink){ptxfe_write_to_stream, stderr}, format, arguments);
    va_end(arguments);
}
