#include "cli/message.h"

#include <ptxfe/print.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void
write_complaint(struct sink errors, const char *format, va_list arguments)
{
    char message[8192] = "ptxfe: error: ";
    size_t length = strlen(message);
    vsnprintf(message + length, sizeof message - length, format, arguments);
    for (; message[length]; length++)
        if ((unsigned char)message[length] < ' ' || message[length] == 0x7F)
            message[length] = '?';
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
