;;; citegist-lsp-mode.el --- Citations from your own library, for lsp-mode  -*- lexical-binding: t -*-

;; Paste into your init file, in place of citegist.el.  As an add-on, citegist runs beside texlab or another server.
(with-eval-after-load 'lsp-mode
  (lsp-register-client
   (make-lsp-client :server-id 'citegist
                    :new-connection (lsp-stdio-connection '("citegist" "lsp"))
                    :major-modes '(latex-mode LaTeX-mode bibtex-mode markdown-mode typst-ts-mode)
                    :add-on? t)))

(dolist (hook '(latex-mode-hook LaTeX-mode-hook bibtex-mode-hook markdown-mode-hook typst-ts-mode-hook))
  (add-hook hook #'lsp-deferred))
