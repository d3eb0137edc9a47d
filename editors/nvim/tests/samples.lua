local M = {}

M.FORD = [[
party
  Aria: level 3
  3x level 3

encounter Ambush at the ford
  4 Goblin Warrior
  Goblin Boss "Snik"
  Mire Hag: cr 2, init +1
]]

M.FORD_RATING = '▰▰▱ Moderate · 850 of 900 XP'

---What `start` needs to open one file.
function M.file(text, init)
  return { files = { ['game.enc'] = text }, open = 'game.enc', init = init }
end

---Opens the ford, and waits until it is rated.
function M.ford(start, init)
  local editor = start(M.file(M.FORD, init))
  editor:see(M.FORD_RATING)
  return editor
end

return M
