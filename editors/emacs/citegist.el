;;; citegist.el --- Citations from your own library  -*- lexical-binding: t -*-

;; Paste into your init file.  Eglot is part of Emacs 29, and on ELPA for older versions.
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((latex-mode LaTeX-mode bibtex-mode markdown-mode typst-ts-mode) "citegist" "lsp")))

(dolist (hook '(latex-mode-hook LaTeX-mode-hook markdown-mode-hook typst-ts-mode-hook))
  (add-hook hook #'eglot-ensure))
