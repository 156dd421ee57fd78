#lang racket
;; Greets each world with its own name, and sends every message back.
(require 2htdp/universe)

(void (universe 0
                [on-new (λ (u world) (make-bundle u (list (make-mail world (list 'hello (iworld-name world)))) '()))]
                [on-msg (λ (u world message) (make-bundle u (list (make-mail world message)) '()))]))
