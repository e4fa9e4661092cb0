# Hooks for https://pre-commit.com. They run the ptxfe on the PATH; see docs/diagnostics.md.
- id: ptxfe
  name: Check PTX
  description: Check PTX files as NVIDIA's assembler would
  entry: ptxfe
  language: system
  files: \.ptx$
- id: ptxfe-lint
  name: Lint PTX
  description: Check PTX files, and refuse those that have a likely bug
  entry: ptxfe --lint -Werror
  language: system
  files: \.ptx$
- id: ptxfe-format
  name: Tidy PTX
  description: Rewrite PTX files in the layout of ptxfe --print
  entry: ptxfe --print --in-place
  language: system
  files: \.ptx$
