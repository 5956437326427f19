-- A syntax error names the line that reading had got to.
for source, line in pairs({ ["local a = {4\n\n"] = 3, ["if x then\n-- more\n"] = 3, ["x = [[\n\n"] = 3, ["--[[\n"] = 2, ["x = = 1\n\n"] = 1 }) do
  local _, message = loadstring(source, "=s")
  assert(message:find("^s:" .. line .. ":"), message)
end
