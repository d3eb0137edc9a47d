vim.filetype.add({
  extension = {
    enc = function(_, buf)
      if buf and require('enc.detect').is_encrypted(buf) then
        return nil
      end
      return 'enc'
    end,
  },
})
