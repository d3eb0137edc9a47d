-- Puts the server's questions to the user, with `vim.ui.select` and `vim.ui.input`.
local M = {}

---@class enc.Question
---@field prompt string
---@field kind 'one'|'number'
---@field choices { label: string, detail: string }[]

---@param choice { label: string, detail: string }
---@return string
local function line_of(choice)
  return choice.detail == '' and choice.label or ('%s  (%s)'):format(choice.label, choice.detail)
end

---A request's handler runs in a coroutine, and a picker from another plugin answers later.
---@param question enc.Question
---@return string[]|vim.NIL
function M.on_question(_, question)
  local thread = coroutine.running()
  ---@param answer? string
  local function reply(answer)
    vim.schedule(function()
      coroutine.resume(thread, answer and { answer } or vim.NIL)
    end)
  end
  vim.schedule(function()
    -- Otherwise the last question stays on the screen, and the next one ends in a hit-enter prompt.
    vim.cmd.redraw()
    if question.kind == 'number' then
      vim.ui.input({ prompt = question.prompt .. ': ' }, reply)
    else
      vim.ui.select(question.choices, { prompt = question.prompt, format_item = line_of }, function(choice)
        reply(choice and choice.label)
      end)
    end
    vim.cmd.redraw()
  end)
  return coroutine.yield()
end

return M
