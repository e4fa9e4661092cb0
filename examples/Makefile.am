# The examples see only the public headers and the exported names, as they would once installed.
noinst_PROGRAMS = examples/count_accesses examples/emit_saxpy examples/remove_dead examples/to_llvm
examples_count_accesses_LDADD = libptxfe.la
examples_emit_saxpy_LDADD = libptxfe.la
examples_remove_dead_LDADD = libptxfe.la
examples_to_llvm_LDADD = libptxfe.la

# Real programs in place of libtool's wrapper scripts, which an emulator or a debugger cannot run.
examples_count_accesses_LDFLAGS = -no-install
examples_emit_saxpy_LDFLAGS = -no-install
examples_remove_dead_LDFLAGS = -no-install
examples_to_llvm_LDFLAGS = -no-install

dist_check_SCRIPTS += tests/examples/examples.sh tests/examples/remove_dead.sh
EXTRA_DIST += tests/examples/dead.ptx
