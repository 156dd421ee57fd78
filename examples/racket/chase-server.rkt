#lang racket
;; A 2htdp/universe server that keeps the time. It moves every world's dot towards the place that
;; the world has asked for, and sends all the dots to everybody, 28 times a second.
;;
;;   racket chase-server.rkt [--port N]
(require 2htdp/universe)

(define listen-port 4567)
(command-line #:once-each ["--port" n "The port to listen on" (set! listen-port (string->number n))])

;; The state is a list of dots. A place is (list x y).
(struct dot (world at goal))

(define (arrive dots world) (cons (dot world '(150 150) '(150 150)) dots))

(define (depart dots world) (filter-not (λ (d) (iworld=? (dot-world d) world)) dots))

;; A world sends (go x y), or quit. Anything else is ignored.
(define (receive dots world message)
  (match message
    [(list 'go (? exact-integer? x) (? exact-integer? y))
     (for/list ([d dots])
       (if (iworld=? (dot-world d) world) (struct-copy dot d [goal (list x y)]) d))]
    ['quit (make-bundle (depart dots world) (list (make-mail world 'bye)) (list world))]
    [_ dots]))

(define (step d)
  (struct-copy dot d [at (map (λ (at goal) (+ at (max -3 (min 3 (- goal at))))) (dot-at d) (dot-goal d))]))

(define (tick dots)
  (define moved (map step dots))
  (define news (cons 'dots (for/list ([d moved]) (cons (iworld-name (dot-world d)) (dot-at d)))))
  (make-bundle moved (for/list ([d moved]) (make-mail (dot-world d) news)) '()))

(void (universe '() [port listen-port] [on-new arrive] [on-msg receive] [on-disconnect depart] [on-tick tick]))
