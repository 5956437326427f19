describe("require", function()
  it("lists a module in package.loaded, and runs it again once it is taken out", function()
    local first = require("kit")
    assert.equal(first, package.loaded.kit)
    package.loaded.kit = nil
    assert.are_not.equal(first, require("kit"))
  end)

  it("gives what a script has put in package.loaded", function()
    local real = require("kit")
    finally(function()
      package.loaded.kit = real
    end)
    package.loaded.kit = "a stand-in"
    assert.equal("a stand-in", require("kit"))
  end)

  it("keeps a dependency's modules out of package.loaded", function()
    require("@bank/money")
    assert.is_nil(package.loaded["lib.unit"] or package.loaded["lib/unit"])
  end)

  it("prefers the feature's own file to a standard library", function()
    assert.equal("the feature's own", require("debug"))
    assert.equal(string, require("string"))
  end)

  it("looks where package.path says, and gives one module under both names", function()
    local before = package.path
    finally(function()
      package.path = before
    end)
    package.path = "./kit/?.lua;" .. before
    assert.equal(require("kit.init"), require("init"))
  end)
end)

it("tells a spec to set package.path for itself", function()
  assert.error_matches(function()
    require("deep.module")
  end, 'begin the spec with package.path = package.path .. ";lib/%?.lua"')
end)
