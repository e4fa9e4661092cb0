libptxfe_core_la_SOURCES += \
	json/compare.c \
	json/document.c \
	json/draft.c \
	json/format.h \
	json/load.c \
	json/marked_lines.c \
	json/path.c \
	json/path.h \
	json/places.c \
	json/places.h \
	json/read.c \
	json/reader.h \
	json/refuse.c \
	json/values.c \
	json/write.c

dist_pkgdata_DATA = json/ptxfe.schema.json

check_PROGRAMS += tests/json_test
tests_json_test_LDFLAGS = -pthread -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

check_PROGRAMS += tests/json_schema_test
tests_json_schema_test_LDADD = libptxfe-core.la
dist_check_SCRIPTS += tests/json.sh
EXTRA_DIST += docs/json.md examples/rewrite_json.py tests/json_fits.py tests/json_sample.ptx

.PHONY: refresh-schema
refresh-schema: tests/json_schema_test$(EXEEXT)
	tests/json_schema_test$(EXEEXT) --print >$(srcdir)/json/ptxfe.schema.json
