#lang racket
;; The world for chase-server.rkt. Click to send your dot somewhere, and press q to quit.
;;
;;   racket chase.rkt [--name NAME] [--port N] [--auto] [HOST]
(require 2htdp/universe 2htdp/image)

(define my-name "Ann")
(define server-port 4567)
(define auto? #f)
(define host
  (command-line #:once-each
                ["--name" n "Your name" (set! my-name n)]
                ["--port" n "The server's port" (set! server-port (string->number n))]
                ["--auto" "Go to one place, and quit on getting there" (set! auto? #t)]
                #:args ([host LOCALHOST]) host))

;; The state is the latest list of (name x y), or bye.
(define (receive dots message)
  (match message
    ['bye (displayln "The server said bye.") 'bye]
    [(cons 'dots now)
     (cond [(not auto?) now]
           [(empty? dots) (make-package now '(go 180 135))]
           [(and (arrived? now) (not (arrived? dots))) (make-package now 'quit)]
           [else now])]))

(define (arrived? dots) (member (list my-name 180 135) dots))

(define (draw dots)
  (for/fold ([scene (empty-scene 300 300)]) ([d (if (list? dots) dots '())])
    (place-image (above (circle 8 'solid 'blue) (text (~a (first d)) 12 'black)) (second d) (third d) scene)))

(void (big-bang '()
        [register host] [port server-port] [name my-name]
        [to-draw draw] [on-receive receive]
        [on-mouse (λ (dots x y event) (if (mouse=? event "button-down") (make-package dots (list 'go x y)) dots))]
        [on-key (λ (dots key) (if (key=? key "q") (make-package dots 'quit) dots))]
        [stop-when (λ (dots) (eq? dots 'bye))] [close-on-stop #t]))
