#lang racket
;; Sends echo-server.rkt awkward values, one after another, and fails on any message but the echo.
(require 2htdp/universe 2htdp/image)

(define awkward
  (list '(hello |Ann Lee|) '|two
lines| "é\n\"<λ>" 1/3 +inf.0 2+3i #\newline #"\377" #s(card 10 hearts) 'done '(subscribe views)
        (for/fold ([deep '()]) ([_ 200]) (list deep)) (range 30000)))

;; The state is the messages that are still to come.
(define (receive expected message)
  (unless (equal? message (first expected)) (error 'echo "got ~e" message))
  (if (empty? (rest expected)) '() (make-package (rest expected) (second expected))))

(when (empty? (big-bang awkward
                [register "10.77.0.1"] [name '|Ann Lee|] [on-receive receive]
                [to-draw (λ (_) empty-image)] [stop-when empty?] [close-on-stop #t]))
  (displayln "Every value came back."))
