package sheet

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

func wide(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	const plain = "name,damage,note\nÉpée,12.5,\nBow,1200,far\n"
	want := &Sheet{Keys: []string{"name", "damage", "note"}, Rows: [][]any{{"Épée", 12.5, nil}, {"Bow", 1200.0, "far"}}}
	for name, text := range map[string]string{
		"plain":            plain,
		"semicolons":       "name;damage;note\nÉpée;12,5;\nBow;1.200;far",
		"tabs":             strings.ReplaceAll(plain, ",", "\t"),
		"sep line":         "sep=|\n" + strings.ReplaceAll(plain, ",", "|"),
		"mark":             "\ufeff" + plain,
		"UTF-16 LE":        wide("\ufeff"+plain, false),
		"UTF-16 BE":        wide("\ufeff"+plain, true),
		"UTF-16, no mark":  wide(plain, false),
		"two marks":        "\ufeff\ufeff" + plain,
		"Control-Z":        plain + "\x1a",
		"UTF-16 BE, bare":  wide(plain, true),
		"header again":     "name,damage,note\nÉpée,12.5,\nname,damage,note\nBow,1200,far\n",
		"short comment":    "# generated\n" + plain,
		"exponents":        "name,damage,note\nÉpée,1.25E+01,\nBow,1.2e3,far\n",
		"CRLF":             strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(plain, "\n", "\r"),
		"quoted":           "\"name\",\"damage\",\"note\"\n\"Épée\",\"12.5\",\"\"\n\"Bow\",\"1,200\",\"far\"\n",
		"quoted comma":     "name,damage,note\nÉpée,\"12,5\",\nBow,1200,far\n",
		"empty rows":       "\n,,\nname,damage,note\n\nÉpée,12.5,\n,,\nBow,1200,far\n\n",
		"title":            "Weapons,,\n\n" + plain,
		"title with comma": "Weapons, second draft\nname;damage;note\nÉpée;12,5;\nBow;1200;far",
		"untidy header":    " Name , DAMAGE,Note\u00a0\n Épée , 12.5\nBow,1 200,far\n",
	} {
		got, err := Read([]byte(text), Options{})
		if err != nil || !reflect.DeepEqual(got.Keys, want.Keys) || !reflect.DeepEqual(got.Rows, want.Rows) {
			t.Errorf("%s: got %v, %v", name, got, err)
		} else if len(got.Warnings) > 0 && name != "quoted comma" {
			t.Errorf("%s: %v", name, got.Warnings)
		}
	}
}

// An example has the keys and the rows that a text gives, with its texts in quotes, and the start of its only warning.
type example struct {
	text          string
	options       Options
	want, warning string
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		s, err := Read([]byte(e.text), e.options)
		if err != nil {
			t.Errorf("%q: %v", e.text, err)
			continue
		}
		got := strings.Join(s.Keys, " ")
		for _, row := range s.Rows {
			got += " |"
			for _, cell := range row {
				if x, ok := cell.(float64); ok {
					got += " " + format(x)
				} else {
					got += fmt.Sprintf(" %#v", cell)
				}
			}
		}
		if got != e.want {
			t.Errorf("%q:\n got %s\nwant %s", e.text, got, e.want)
		}
		if len(s.Warnings) != min(len(e.warning), 1) || e.warning != "" && !strings.HasPrefix(s.Warnings[0].Error(), e.warning) {
			t.Errorf("%q:\n got warnings %v\nwant %s", e.text, s.Warnings, e.warning)
		}
	}
}

func types(key, kind string) Options { return Options{Types: map[string]string{key: kind}} }

func TestEachColumnDecidesItsNumbers(t *testing.T) {
	check(t, []example{
		{text: "c\n255 225 155\n255 90 40", want: `c | "255 225 155" | "255 90 40"`},
		{text: "q,r\nA,\"101,102\"\nB,\"1,2\"\nC,\"3,4,5\"", want: `q r | "A" "101,102" | "B" "1,2" | "C" "3,4,5"`},
		{text: "c\n1e3450\nff0000\n00ff00", want: `c | "1e3450" | "ff0000" | "00ff00"`},
		{text: "id\n007\nA13\nB2", want: `id | "007" | "A13" | "B2"`},
		{text: "v\n7\nslow\nfast", want: `v | 7 | "slow" | "fast"`},
		{text: "a;b\n1.250;x\n2,5;y", want: `a b | 1250 "x" | 2.5 "y"`},
		{text: "a;b\n1,250;7,5", want: `a b | 1.25 7.5`},
		{text: "a\tb\n1.250\t1,234,567\n−2\t1'000", want: `a b | 1.25 1234567 | -2 1000`},
		{text: "a;b\n1\u00a0200;120 000", want: `a b | 1200 120000`},
		{text: "a;b\n1.250;x", options: Options{Decimal: ','}, want: `a b | 1250 "x"`},
		{text: "c\n255 225 155\n255 90 40", options: Options{Decimal: '.'}, want: `c | "255 225 155" | "255 90 40"`},
		{text: "c\n255 225", options: types("c", "number"), want: `c | 255225`},
		{text: "c;d\n7,5;x\n8.5;y", options: types("c", "number"), want: `c d | 7.5 "x" | 8.5 "y"`},
		{text: "c\n007", options: types("c", "string"), want: `c | "007"`},
		{text: "c;d\n7;a\n1,5;b\nn/a;c", options: types("c", "any"), want: `c d | 7 "a" | 1.5 "b" | "n/a" "c"`},
		{text: "n;drops\nOrc;axe,bow,gold\nElf;bow,12,3", want: `n drops | "Orc" "axe,bow,gold" | "Elf" "bow,12,3"`},
		{text: "n\tdrops\n\nOrc\ta,b,c\nElf\td,e,f", want: `n drops | "Orc" "a,b,c" | "Elf" "d,e,f"`},
		{text: "n,say\nOrc,\"Well, well,\nwell\"", options: types("say", "string"), want: `n say | "Orc" "Well, well,\nwell"`},
		{text: "c\nYes\n0\nFALSCH\nVRAI", options: types("c", "boolean"), want: `c | true | false | false | true`},
		{text: "w,s\n1.250,\"1,2\"", options: types("s", "string"), want: `w s | 1.25 "1,2"`},
	})
}

func TestWhatMayBeMisreadGetsAWarning(t *testing.T) {
	check(t, []example{
		{
			text: "on\nTRUE\nFALSE",
			want: `on | "TRUE" | "FALSE"`,
			warning: `line 3: in the column "on", "FALSE" is text, and any text is true in Lua; ` +
				`pass { types = { on = "boolean" } }`,
		},
		{
			text: "two-handed\nno",
			want: `two-handed | "no"`,
			warning: `line 2: in the column "two-handed", "no" is text, and any text is true in Lua; ` +
				`pass { types = { ["two-handed"] =`,
		},
		{
			text:    "p\n900\n$1200\n5",
			want:    `p | 900 | "$1200" | 5`,
			warning: `line 3: in the column "p", "$1200" is text, among numbers; write only a number there`,
		},
		{
			text:    "p\n12%\n5 %",
			want:    `p | "12%" | "5 %"`,
			warning: `line 2: in the column "p", "12%" is text, and not a number`,
		},
		{
			text:    "n,m\n,kg\nx,2",
			want:    `n m | <nil> "kg" | "x" 2`,
			warning: `line 2: in the column "m", "kg" is text, among numbers; if the row gives units`,
		},
		{
			text:    "m;n\n7,5;x\nn/a;y\n8;z",
			want:    `m n | "7,5" "x" | "n/a" "y" | 8 "z"`,
			warning: `line 3: in the column "m", "n/a" is not a number, so all but`,
		},
		{
			text:    "m;n\n7,5;x\n8.5;y",
			want:    `m n | "7,5" "x" | 8.5 "y"`,
			warning: `line 2: in the column "m", "7,5" is text, among numbers`,
		},
		{
			text:    "id\n120\n007",
			want:    `id | 120 | 7`,
			warning: `line 3: in the column "id", "007" is read as 7, without its leading zeros`,
		},
		{
			text:    "id\n76561197960287931",
			want:    `id | 76561197960287940`,
			warning: `line 2: in the column "id", "76561197960287931" has too many digits`,
		},
		{
			text:    "r\n101\n101 102",
			want:    `r | 101 | 101102`,
			warning: `line 3: in the column "r", "101 102" is read as 101102, and not as a list`,
		},
		{
			text:    "n,s\nx,\"1,2\"",
			want:    `n s | "x" 1.2`,
			warning: `line 2: in the column "s", "1,2" is read as 1.2, and not as a list; pass { decimal = "," }`,
		},
		{
			text:    "a;b\n1.250;7.5",
			want:    `a b | 1.25 7.5`,
			warning: `line 2: in the column "a", "1.250" could be 1.25 or 1250, and is read as 1.25`,
		},
		{
			text:    "a;b\n1,250;x",
			want:    `a b | 1.25 "x"`,
			warning: `line 2: in the column "a", "1,250" could be 1250 or 1.25, and is read as 1.25`,
		},
		{
			text:    "n,d\nx,1\n#y,2\nz,3",
			want:    `n d | "x" 1 | "#y" 2 | "z" 3`,
			warning: `line 3: this looks like a comment, but is read as data; pass { comment = "#" }`,
		},
		{
			text:    "n,d\nx,1\nTotal,1",
			want:    `n d | "x" 1 | "Total" 1`,
			warning: `line 3: this looks like a total, but is read as data`,
		},
		{
			text:    "n;c\nA;1,5\nB;none\nC;none",
			want:    `n c | "A" "1,5" | "B" "none" | "C" "none"`,
			warning: `line 2: in the column "c", "1,5" is text, because the column is not all`,
		},
		{
			text:    "c\nFF0000\n112233\n00FF00",
			want:    `c | "FF0000" | 112233 | "00FF00"`,
			warning: `line 3: in the column "c", "112233" is a number, among codes`,
		},
		{
			text:    "n,c\nA,#DIV/0!",
			want:    `n c | "A" "#DIV/0!"`,
			warning: `line 2: in the column "c", "#DIV/0!" is text, and not a number`,
		},
		{
			text:    "n\tp\nA\t1.200\nB\t950",
			want:    `n p | "A" 1.2 | "B" 950`,
			warning: `line 2: in the column "p", "1.200" could be 1.2 or 1200, and is read as 1.2`,
		},
		{
			text:    "n,k,h\nB,\",6\nC,\",7",
			want:    `n k h | "B" ",6\nC," 7`,
			warning: `line 2: in the column "k", ",6\nC," is one cell, but looks like several rows`,
		},
		{
			text:    "n,h,\nA,1,200\nB,900,",
			want:    `n h column_3 | "A" 1 200 | "B" 900 <nil>`,
			warning: `line 2: in the column "column_3", "200" may be the end of the number`,
		},
		{
			text:    "n|h\nOrc|5",
			want:    `n|h | "Orc|5"`,
			warning: `line 1: this is read as a single column`,
		},
		{
			text:    "#id,n\norc,Big\nelf,Thin",
			options: Options{Comment: "#"},
			want:    `orc big | "elf" "Thin"`,
			warning: `line 1: this is left out as a comment, but looks like a row`,
		},
		{
			text:    "id,h\n#1,5",
			options: Options{Comment: "#"},
			want:    `id h`,
			warning: `line 2: this is left out as a comment, but looks like a row`,
		},
		{
			text:    "n,d\nx,1\n// old",
			options: Options{Comment: "#"},
			want:    `n d | "x" 1 | "// old" <nil>`,
			warning: `line 3: this looks like a comment, but is read as data; begin it with #;`,
		},
		{
			text:    "Words\nen,de\nhi,hallo",
			want:    `en de | "hi" "hallo"`,
			warning: `line 1: this is left out as a title, and row 2 is the header`,
		},
		{
			text:    "Names\n\nname\nAxe",
			want:    `names | "name" | "Axe"`,
			warning: `line 1: this row is taken for the header, though it may be a title`,
		},
		{
			text:    "Arms\nAxe,7\nBow,9",
			want:    `arms | "Axe,7" | "Bow,9"`,
			warning: `line 1: this row is taken for the header, though it may be a title`,
		},
		{
			text:    "spell,1,2,3\nfire,10,20,40",
			want:    `spell 1 2 3 | "fire" 10 20 40`,
			warning: `line 1: this row is taken for the header, though it has numbers`,
		},
		{
			text:    "level,10\n1,5",
			want:    `level 10 | 1 5`,
			warning: `line 1: this row is taken for the header, though it has numbers`,
		},
		{
			text:    wide("\ufeffa\nb", false) + "c",
			want:    "a | \"b\ufffd\"",
			warning: `line 2: a character has been lost`,
		},
		{
			text:    "a\né",
			options: Options{Encoding: "latin1"},
			want:    `a | "Ã©"`,
			warning: `line 2: the text looks like UTF-8, but is read as latin1`,
		},
	})
}

func TestHeadersAndTheirKeys(t *testing.T) {
	check(t, []example{
		{text: "mass\n1,5\n2", options: Options{Decimal: ','}, want: `mass | 1.5 | 2`},
		{text: ",name,\n0,Axe,7", want: `column_1 name column_3 | 0 "Axe" 7`},
		{text: "a,A,a_2,,column_4,a\n1,2,3,4,5,6", want: `a a_3 a_2 column_4_2 column_4 a_4 | 1 2 3 4 5 6`},
		{text: "#,name\n1,Axe", want: `# name | 1 "Axe"`},
		{text: "#id,name\naxe,Axe", want: `#id name | "axe" "Axe"`},
		{text: "# name,damage\nAxe,7", want: `# name damage | "Axe" 7`},
		{text: "color,name\n#f00,red\n#0f0,green", want: `color name | "#f00" "red" | "#0f0" "green"`},
		{text: "Words\n\nen,de\nhi,hallo", want: `en de | "hi" "hallo"`},
		{text: "n,d\n#1,1\nSum,1", options: types("n", "string"), want: `n d | "#1" 1 | "Sum" 1`},
		{text: "name, damage\nAxe, 7", want: `name damage | "Axe" 7`},
		{text: "Arms\n\nname,damage", want: `name damage`},
		{text: "name,damage", want: `name damage`},
		{text: "name\nAxe\nBow\nSword, long", options: Options{Header: 1}, want: `name | "Axe" | "Bow" | "Sword, long"`},
		{text: "a,b\n\"two\nlines\"\n\nspell;5;10\nfire;1,5;2", options: Options{Header: 4}, want: `spell 5 10 | "fire" 1.5 2`},
		{text: "Axe,7\nBow,9", options: Options{Header: NoHeader}, want: `column_1 column_2 | "Axe" 7 | "Bow" 9`},
		{text: "# a, \"b\nname,d\n\"# c, d\",\n#Axe,7\n\"#1\",9", options: Options{Comment: "#"}, want: `name d | "#1" 9`},
		{text: "// v2\nname\n// old\nAxe", options: Options{Comment: "//", Header: 2}, want: `name | "Axe"`},
	})
}

func TestStrayQuotesStayInTheirCells(t *testing.T) {
	check(t, []example{
		{text: "n\td\n12\" blade\t7\n6\" nail\t2", want: `n d | "12\" blade" 7 | "6\" nail" 2`},
		{text: "n,d\n\"Big\" Joe,7\nAl,2", want: `n d | "\"Big\" Joe" 7 | "Al" 2`},
		{text: "n,m,d\n\"a, \"\"b\"\"\" ,5\",7", want: `n m d | "a, \"b\"" "5\"" 7`},
		{text: "\"n\";\"m,d\"\n\"a,b\";\"c\"", want: `n m,d | "a,b" "c"`},
	})
}

func TestNamedEncodings(t *testing.T) {
	check(t, []example{
		{text: "n\nHunter\x92s", options: Options{Encoding: "windows-1252"}, want: `n | "Hunter’s"`},
		{text: "n\n\x8c\x95", options: Options{Encoding: "Shift_JIS"}, want: `n | "剣"`},
		{text: "\ufeffn\né", options: Options{Encoding: "windows-1252"}, want: `n | "é"`},
		{text: wide("名\né", false), options: Options{Encoding: "utf-16le"}, want: `名 | "é"`},
	})
	if IsEncoding("klingon") || IsEncoding("iso-2022-kr") || !IsEncoding("cp1251") {
		t.Error("the wrong names are encodings")
	}
}

func TestProblemsNameTheLineAndTheHint(t *testing.T) {
	for _, e := range []example{
		{text: "", want: "line 1: the file is empty"},
		{text: "PK\x03\x04", want: "line 1: this is a workbook"},
		{
			text: "name,mass\nx,1\n\xc9p,2\n",
			want: `line 3: the text is neither UTF-8 nor UTF-16; ` +
				`save it as "CSV UTF-8", or name its encoding, as in { encoding =`,
		},
		{text: "\ufeffname\n\xc9p", options: Options{Encoding: "utf-8"}, want: `line 2: the text is neither`},
		{text: "name;mass\nx;1.250\n", want: `line 2: in the column "mass", "1.250" could be 1.25 or 1250; pass { decimal`},
		{text: "m;s\n1.250;1,2\n", want: `line 2: in the column "m", "1.250" could be 1.25 or 1250`},
		{text: "m\ts\n1.250\t1,2\n", want: `line 2: in the column "m", "1.250" could be 1.25 or 1250`},
		{text: "m;n\n7,5;a\n1.200;b\nn/a;c", want: `line 3: in the column "m", "1.200" could be 1.2 or 1200`},
		{
			text: "r,m\n\"101,102\",7.5\n",
			want: `line 2: in the column "r", "101,102" could be 101102 or 101.102; ` +
				`pass { decimal = "." } or { decimal = "," }, or for text { types = { r =`,
		},
		{
			text: "c\n255 225 155\n255 190 140",
			want: `line 2: in the column "c", "255 225 155" could be a number or a list; pass { types = { c = "string" } }`,
		},
		{text: "c\n7\nx", options: types("c", "number"), want: `line 3: in the column "c", "x" is not a number`},
		{text: "c\nmaybe", options: types("c", "boolean"), want: `line 2: in the column "c", "maybe" is not a boolean`},
		{text: "c\n7", options: types("d", "number"), want: `line 1: there is no column "d"; the columns are c`},
		{text: "name,mass\nx,1\ny,2,5\n", want: `line 3: the cell "5" is in a column that has no header`},
		{text: "name,mass,\nx,1,\ny,2,5,\n", want: `line 3: the cell "5" is in a column that has no header`},
		{
			text: "name,mass\nx,1\n# a, b, c",
			want: `line 3: the cell "c" is in a column that has no header; pass { comment = "#" }`,
		},
		{text: "a,b;c\nx,y;z\n", want: "line 1: the cells could be separated by ',' or by ';'"},
		{
			text:    "1,5;2,5\n3,5;4,5",
			options: Options{Header: NoHeader},
			want:    "line 1: the cells could be separated by ',' or by ';'",
		},
		{text: "name,mass\n\"x,1\ny,2", want: "line 2: a quote is out of place"},
		{
			text: "x,1\ny,2\n",
			want: "line 1: there is no header, or else it has a number, as data does; if it is the header, pass { header = 1 }",
		},
		{text: "x,1\ny,2\n", options: Options{Separator: ','}, want: "line 1: there is no header"},
		{text: "5\n6\n", want: "line 1: there is no header"},
		{
			text: "# generated, do not edit\nname,damage\nAxe,7",
			want: `line 1: the header could be row 1 or row 2; pass { comment = "#" }`,
		},
		{text: "//generated,v2\nname,damage\nAxe,7", want: `line 1: the header could be row 1 or row 2; pass { comment = "//" }`},
		{text: "# names\nname\nAxe", want: `line 1: the header could be row 1 or row 2`},
		{
			text: "Arms, second draft\nname,damage\nAxe,7",
			want: `line 1: the header could be row 1 or row 2; pass { header = 1 } or { header = 2 }`,
		},
		{text: "Arms,v2,\nname,kind,note\nAxe,a,b", want: `line 1: the header could be row 1 or row 2`},
		{text: "Spells,,\nspell,5,10\nfire,1,2", want: `line 1: the header could be row 1 or row 2`},
		{text: "name\nSword, long", want: `line 1: the header could be row 1 or row 2`},
		{text: "name\nSword,long\nAxe", want: `line 1: the header could be row 1 or row 2`},
		{text: "name\nAxe\nSword, long\nBow, short", want: `line 1: the header could be row 1 or row 3`},
		{text: "name,kind,,,\nAxe,a,b,c,d\nBow,a,b,c,d", want: `line 1: the header could be row 1 or row 2`},
		{text: "a,b\n1,2", options: Options{Header: 7}, want: "line 2: row 7 cannot be the header"},
		{text: "a" + strings.Repeat(",", 10_000) + strings.Repeat("\nb", 5000), want: "line 1: rows as wide as this make over"},
		{text: "a,b", options: Options{Separator: '"'}, want: `line 1: '"' cannot separate cells`},
	} {
		_, err := Read([]byte(e.text), e.options)
		if err == nil || !strings.HasPrefix(err.Error(), e.want) {
			t.Errorf("%q:\n got %v\nwant %s", e.text, err, e.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		"a,b\n1,\"x\ny\"",
		"sep=;\nT\n\na;a;\n1,5;\"b\" c;1.250",
		"# c\n1\t2\t3\tx\n007\t$5\tno",
		wide("\ufeffa\nb", true),
	} {
		f.Add([]byte(text), 0, "")
		f.Add([]byte(text), 2, "#")
	}
	f.Fuzz(func(t *testing.T, data []byte, header int, comment string) {
		s, err := Read(data, Options{Header: max(header%5, NoHeader), Comment: comment})
		if err != nil {
			if p := err.(*Problem); p.Line < 1 || p.Hint == "" { //nolint:errorlint // Read says that it is one
				t.Fatalf("the problem has no place or no hint: %v", p)
			}
			return
		}
		seen := map[string]bool{"": true}
		for _, key := range s.Keys {
			if seen[key] {
				t.Fatalf("a key is empty or repeated: %q", s.Keys)
			}
			seen[key] = true
		}
	})
}
