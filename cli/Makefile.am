# The command holds its own copy of the library, which saves it a lookup at every start.
bin_PROGRAMS = ptxfe
ptxfe_SOURCES = cli/main.c
ptxfe_LDADD = libptxfe-core.la
