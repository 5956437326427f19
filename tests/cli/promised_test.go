package cli_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var promise = flag.Bool("promise", false, "add new public names to "+promised)

const promised = "testdata/promised.list"

// Programs that were written against a release must keep working, so a name that is on the list never leaves it.
func TestEveryPublicNameIsPromisedAndKept(t *testing.T) {
	dependOnSources(t)
	text, err := os.ReadFile(promised)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	present := slices.Concat(goNames(t), constantValues(t), luaNames(t), flagNames(t), protocolNames(t))
	for _, name := range listed {
		if !slices.Contains(present, name) {
			t.Errorf("this is promised, and is gone or changed: %s", name)
		}
	}
	for _, name := range present {
		if !slices.Contains(listed, name) && !*promise {
			t.Errorf("this is new: %s\nif it should be kept for good, run go test ./tests/cli -run Promised -promise", name)
		}
	}
	if *promise {
		all := slices.Compact(slices.Sorted(slices.Values(append(listed, present...))))
		if err := os.WriteFile(promised, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// goNames lists what the public packages export, with the types.
func goNames(t *testing.T) (names []string) {
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && path != "." && isPrivateFolder(name) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		if err == nil && ast.FileExports(file) {
			for _, declaration := range file.Decls {
				for _, name := range declared(declaration) {
					names = append(names, "go "+file.Name.Name+"."+name)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// isPrivateFolder reports whether other modules have no use for the packages in and under a folder.
func isPrivateFolder(name string) bool {
	return slices.Contains([]string{"cmd", "tests", "internal", "testdata"}, name) || name[0] == '.'
}

// goTool runs the go command at the module's root, and returns the lines that it prints.
func goTool(t *testing.T, args ...string) []string {
	var problems strings.Builder
	command := exec.Command("go", args...)
	command.Dir = root
	command.Stderr = &problems
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &problems)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// constantValues lists the exported constants with their values, which programs store and compare. The exception is a
// constant whose name ends in Version: it counts releases or formats, and so is meant to change.
func constantValues(t *testing.T) (lines []string) {
	const module = "github.com/lyrebird/lyrebird/"
	var public []string
	for _, path := range goTool(t, "list", "-f", "{{if .GoFiles}}{{.ImportPath}}{{end}}", "./...") {
		if !slices.ContainsFunc(strings.Split(strings.TrimPrefix(path, module), "/"), isPrivateFolder) {
			public = append(public, path)
		}
	}
	for _, line := range goTool(t, append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...) {
		path, compiled, _ := strings.Cut(line, " ")
		open := func(string) (io.ReadCloser, error) { return os.Open(compiled) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			constant, ok := pkg.Scope().Lookup(name).(*types.Const)
			if ok && constant.Exported() && !strings.HasSuffix(name, "Version") {
				lines = append(lines, fmt.Sprintf("const %s.%s = %s", pkg.Name(), name, constant.Val().ExactString()))
			}
		}
	}
	return lines
}

// declared returns the names in a declaration from which all that is not exported has been taken.
func declared(declaration ast.Decl) (names []string) {
	if f, ok := declaration.(*ast.FuncDecl); ok {
		receiver := ""
		if f.Recv != nil {
			receiver = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "."
			if !token.IsExported(receiver) {
				return nil
			}
		}
		return []string{receiver + f.Name.Name + " " + typeOf(f.Type)}
	}
	for _, spec := range declaration.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		case *ast.TypeSpec:
			record, ok := spec.Type.(*ast.StructType)
			if !ok {
				names = append(names, spec.Name.Name+" "+typeOf(spec.Type))
				continue
			}
			names = append(names, spec.Name.Name+" struct")
			for _, field := range record.Fields.List {
				if len(field.Names) == 0 {
					names = append(names, spec.Name.Name+" embeds "+typeOf(field.Type))
				}
				for _, name := range field.Names {
					names = append(names, spec.Name.Name+"."+name.Name+" "+typeOf(field.Type))
				}
			}
		}
	}
	return names
}

// typeOf writes a type without the names of parameters, which may change.
func typeOf(expression ast.Expr) string {
	ast.Inspect(expression, func(n ast.Node) bool {
		if f, ok := n.(*ast.FuncType); ok {
			for _, fields := range []*ast.FieldList{f.Params, f.Results} {
				if fields == nil {
					continue
				}
				var bare []*ast.Field
				for _, field := range fields.List {
					bare = append(bare, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(1, len(field.Names)))...)
				}
				fields.List = bare
			}
		}
		return true
	})
	return types.ExprString(expression)
}

// luaNames reads the generated reference.
func luaNames(t *testing.T) (names []string) {
	text, err := os.ReadFile(root + "/docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	member := regexp.MustCompile("^\\| `([\\w.:]*\\w)")
	record := ""
	for line := range strings.Lines(string(text)) {
		if title, ok := strings.CutPrefix(line, "### "); ok {
			record = strings.TrimSpace(title) + " "
		} else if strings.HasPrefix(line, "## ") {
			record = ""
		} else if found := member.FindStringSubmatch(line); found != nil {
			owner := record
			if strings.ContainsAny(found[1], ".:") {
				owner = ""
			}
			names = append(names, "lua "+owner+found[1])
		}
	}
	return names
}

// protocolNames reads the list that is generated from the protocol's Go types.
func protocolNames(t *testing.T) (names []string) {
	text, err := os.ReadFile(root + "/bindings/internal/protocol/contract/names.list")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		names = append(names, "protocol "+strings.TrimSpace(line))
	}
	return names
}

// flagNames reads the commands and their flags from the runner's help.
func flagNames(t *testing.T) (names []string) {
	listedIn := func(pattern string, args ...string) (words []string) {
		out, err := exec.Command(runner, append(args, "--help")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(out, -1) {
			words = append(words, string(found[1]))
		}
		return words
	}
	const flags = `(?m)^ {2,6}(?:-\w, )?(--[\w-]+)`
	common := listedIn(flags)
	for _, name := range common {
		names = append(names, "runner "+name)
	}
	for _, command := range listedIn(`(?m)^  ([a-z]+)(?:  | [<\[]|$)`) {
		names = append(names, "runner "+command)
		for _, name := range listedIn(flags, command) {
			if !slices.Contains(common, name) {
				names = append(names, fmt.Sprint("runner ", command, " ", name))
			}
		}
	}
	return names
}
