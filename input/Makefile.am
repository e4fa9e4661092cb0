libptxfe_core_la_SOURCES += \
	input/binary.c \
	input/binary.h \
	input/decompress.c \
	input/decompress.h \
	input/entry.c \
	input/entry.h \
	input/extract.c \
	input/fatbin.c \
	input/fatbin.h \
	input/foreign.c \
	input/foreign.h \
	input/input.c \
	input/input.h \
	input/listing.c \
	input/listing.h \
	input/modules.c \
	input/objects.c \
	input/objects.h \
	input/scan.c \
	input/scan.h \
	input/storage.c \
	input/storage.h \
	input/thin.c \
	input/thin.h

check_LTLIBRARIES += tests/input/libcontainers.la
tests_input_libcontainers_la_SOURCES = tests/input/containers.c tests/input/containers.h
tests_input_libcontainers_la_LIBADD = $(OPTIONAL_LIBS)

check_PROGRAMS += tests/input/binary_test

# No test itself: it makes the binaries of the command's tests, and the fuzzer's seeds.
EXTRA_PROGRAMS += tests/input/make_binary
check_DATA += tests/input/make_binary$(EXEEXT)
CLEANFILES += tests/input/make_binary$(EXEEXT)
tests_input_make_binary_LDADD = tests/input/libcontainers.la
