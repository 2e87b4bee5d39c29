-- Neovim 0.11 or later. Paste into init.lua, or save as plugin/citegist.lua in your configuration folder.
vim.lsp.config("citegist", {
  cmd = { "citegist", "lsp" },
  filetypes = { "tex", "plaintex", "bib", "markdown", "pandoc", "quarto", "rmd", "typst" },
})
vim.lsp.enable("citegist")

-- Neovim's own menu. Leave the rest out if you use blink.cmp or nvim-cmp.
vim.o.completeopt = "menuone,noinsert,popup"
vim.api.nvim_create_autocmd("LspAttach", {
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "citegist" then
      vim.lsp.completion.enable(true, client.id, event.buf, { autotrigger = true })
    end
  end,
})
