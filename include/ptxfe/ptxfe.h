/* ptxfe: parse, check, rewrite and print NVIDIA PTX.
 *
 * The library never exits, aborts or prints, and keeps no global state. Separate modules may be
 * used from separate threads. */
#ifndef PTXFE_PTXFE_H
#define PTXFE_PTXFE_H

#include <ptxfe/analysis.h>
#include <ptxfe/base.h>
#include <ptxfe/check.h>
#include <ptxfe/control.h>
#include <ptxfe/diagnostics.h>
#include <ptxfe/edit.h>
#include <ptxfe/instruction.h>
#include <ptxfe/isa.h>
#include <ptxfe/json.h>
#include <ptxfe/kinds.h>
#include <ptxfe/lint.h>
#include <ptxfe/lowering.h>
#include <ptxfe/module.h>
#include <ptxfe/node.h>
#include <ptxfe/opcodes.h>
#include <ptxfe/parse.h>
#include <ptxfe/print.h>
#include <ptxfe/stream.h>
#include <ptxfe/symbol.h>
#include <ptxfe/tokens.h>
#include <ptxfe/transform.h>
#include <ptxfe/types.h>
#include <ptxfe/values.h>
#include <ptxfe/version.h>
#include <ptxfe/views.h>

#endif
