version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - godox
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign

  settings:
    # Imports point one way: cmd/runner, bindings, runtime, its subsystems, then tag and geom.
    depguard:
      rules:
        runtime:
          files: ["${config-path}/runtime/**", "!$test"]
          deny:
            - { pkg: github.com/yuin/gopher-lua, desc: the runtime knows no Lua }
            - { pkg: os, desc: the runtime knows no files }
            - { pkg: io/fs, desc: the runtime knows no files }
            - { pkg: syscall, desc: the runtime knows no operating system }
            - { pkg: net, desc: the runtime knows no sockets }
            - { pkg: time, desc: time is the world's tick }
            - { pkg: crypto/rand, desc: use a stream derived from the seed }
            - { pkg: math/rand$, desc: use a stream derived from the seed }
            - { pkg: github.com/lyrebird/lyrebird/bindings, desc: bindings import the runtime }
            - { pkg: github.com/lyrebird/lyrebird/features, desc: no game rule lives in the runtime }
            - { pkg: github.com/lyrebird/lyrebird/scripts, desc: the runtime knows no Lua }
        subsystems:
          files: ["${config-path}/runtime/*/**", "!$test"]
          deny:
            - { pkg: github.com/lyrebird/lyrebird/runtime$, desc: the world wires its subsystems together }
        leaves:
          files: ["${config-path}/runtime/tag/**", "${config-path}/runtime/geom/**", "!$test"]
          deny:
            - { pkg: github.com/lyrebird/lyrebird, desc: tag and geom import nothing of the project's }
        libraries:
          files: ["${config-path}/runtime/**", "${config-path}/bindings/**"]
          deny:
            - { pkg: github.com/lyrebird/lyrebird/cmd, desc: the command line imports the libraries }
        room:
          files: ["${config-path}/bindings/room/**", "${config-path}/bindings/internal/{protocol,mirror}/**", "!$test"]
          deny:
            - { pkg: net, desc: "a room has no socket, and its host carries the messages" }
            - { pkg: github.com/coder/websocket, desc: "a room has no socket, and its host carries the messages" }
            - { pkg: os, desc: the host of a room keeps the files }
        command:
          files: ["${config-path}/cmd/**"]
          deny:
            - { pkg: github.com/yuin/gopher-lua, desc: reach Lua through bindings }

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until)$
          msg: time is the world's tick
        - pattern: ^rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle|ExpFloat64|NormFloat64|Read|Seed)$
          pkg: ^math/rand
          msg: use a stream derived from the seed
        - pattern: ^math\.(A?(?i:sin|cos|tan)h?|Atan2|Sincos|Exp|Exp2|Expm1|Log|Log2|Log10|Log1p|Pow|Hypot|Cbrt)$
          msg: results differ between processors, so use package geom

  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^runtime/
      - linters: [forbidigo]
        path: _test\.go$
      # These names are deprecated for hosts. They exist for this module's own command.
      - linters: [staticcheck]
        text: "^SA1019: .* is deprecated: It serves the runner command"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
