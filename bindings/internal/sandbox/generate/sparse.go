package generate

// SparseTables returns a program that changes and reads a table which has a list and scattered IDs.
// The IDs stay clear of the list, so the table has only one border, and # only one right answer.
func SparseTables(seed uint64) string {
	s := newSource(seed)
	expand := func(letter byte) string {
		if letter == 'v' {
			return s.pick("1", "2.5", `"a"`, "true", "false")
		}
		return s.pick("1001", "1003", "1004", "4096", "65536", "200001", "20240131", "67108863", "67108864", "4294967296", "0", "(-7)")
	}
	start := s.pick("{}", "{ 1, 2, 3 }", "{ [$k] = $v }",
		"{ [$k] = $v, 'a', [2] = 'x', 'b', name = 1 }", "{ [id($k)] = $v, [2] = 2, [1] = 1 }")
	steps := s.list(30, 30, "\n", func() string { return fill(s.pick(sparseSteps...), expand) + " emit(#t, t)" })
	return "local t, k = " + fill(start, expand) + "\n" + steps
}

var sparseSteps = []string{
	"t[$k] = $v", "t[$k] = $v", "k = $k t[k] = $v", "t[$k] = nil", "rawset(t, $k, $v)", "t[$k], t[$k] = t[$k], nil",
	"t[#t + 1] = $v", "t[#t] = nil", "do local n = #t t[n + 3] = 3 t[n + 2] = 2 t[n + 1] = 1 end",
	"emit(t[$k], rawget(t, $k), t[1], t[3])", "emit(table.maxn(t), table.getn(t))", "emit(unpack(t))",
	"emit(unpack(t, 1001, 1004))",
	"table.insert(t, $v)", "table.insert(t, 1, $v)", "table.insert(t, 200001, $v)", "emit(table.remove(t))",
	"emit(table.remove(t, 1))",
	"emit(table.remove(t, 1001))", "emit(pcall(table.concat, t, ','))", "emit(pcall(table.concat, t, ',', 1003, 1004))",
	"table.sort(t, function(a, b) return tostring(a) < tostring(b) end)", "table.foreachi(t, emit)",
	"for i, v in ipairs(t) do emit(i, v) end",
	"for key in pairs(t) do t[key] = $v end",
	"for key in pairs(t) do if type(key) == 'number' and key > 2000 then t[key] = nil end end",
	"k = 0 for _ in next, t do k = k + 1 end emit(k)", "emit(next(t) == nil)",
	"emit(setmetatable({}, { __index = t })[$k])", "setmetatable({}, { __newindex = t })[$k] = $v",
	"k = setmetatable({ [1001] = 1, [3] = 3 }, getmetatable(object())) k[$k], k[3] = $v, 4 emit(k[1001], k[$k], #k)",
	"emit(string.gsub(('.'):rep(1004), '()%.', t) == ('.'):rep(1004))",
}
