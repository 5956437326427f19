-- A module that is first required in play.
return { calls = 0 }
