#lang racket

;; A world that plays the dungeon or Ludo without knowing their rules: it sends each key
;; as a move, and draws the newest view.
;;
;;   universe --racket dungeon
;;   racket keys.rkt [--name NAME] [--port PORT] [HOST]

(require 2htdp/image 2htdp/universe)

;; A View is an association list, like '((level 1) (you ((x 3) (y 4) ...)) ...).
;; A World is (world [Maybe View] String Boolean): the newest view, the latest news, and
;; whether the universe has sent 'done.
(struct world (view news done?))

;; World -> World or Package
(define (tick w)
  (if (world-view w) w (make-package w '(subscribe views))))

;; World KeyEvent -> World or Package
(define (press w key)
  (if (member key '("shift" "rshift" "control" "rcontrol")) w (make-package w key)))

;; World S-expression -> World
(define (receive w message)
  (match message
    [(list 'view view) (struct-copy world w [view view])]
    [(list (or 'news 'refused 'result) words _ ...) (struct-copy world w [news words])]
    ['done (struct-copy world w [done? #t])]
    [_ w]))

;; View Symbol -> S-expression or #f
(define (field view key)
  (match (assq key view)
    [(list _ value) value]
    [#f #f]))

;; World -> Image
(define (draw w)
  (define view (or (world-view w) '()))
  (above (if (field view 'you) (draw-dungeon view) (draw-ludo view))
         (overlay (text (world-news w) 14 "white") (rectangle 600 30 "solid" "dim gray"))))

(define FLOOR (rectangle 600 420 "solid" "black"))

;; View -> Image
;; Draws the monsters and the heroes, with this world's own in the middle.
(define (draw-dungeon view)
  (define you (field view 'you))
  (define (place things colour scene)
    (for/fold ([scene scene]) ([thing things])
      (define (offset axis) (* 30 (- (field thing axis) (field you axis))))
      (place-image (square 28 "solid" colour) (+ 300 (offset 'x)) (+ 210 (offset 'y)) scene)))
  (overlay/align "left" "top"
                 (text (~a " health " (field you 'health) "   score " (field you 'score)) 18 "white")
                 (place (list you) "green"
                        (place (field view 'heroes) "cyan"
                               (place (field view 'monsters) "red" FLOOR)))))

;; View -> Image
(define (draw-ludo view)
  (define (line . parts) (text (string-join (map ~a parts)) 20 "white"))
  (overlay (apply above
                  (line "turn:" (field view 'turn) " die:" (field view 'die) " movable:" (field view 'movable))
                  (line "Enter rolls, and 1 to 4 move a pawn")
                  (for/list ([player (or (field view 'players) '())])
                    (line (field player 'colour) (field player 'name) (field player 'pawns))))
           FLOOR))

(module+ main
  (define player "Racket")
  (define tcp-port 4567)
  (define address
    (command-line #:once-each
                  ["--name" text "Your name" (set! player text)]
                  ["--port" number "The port of the universe's Racket door" (set! tcp-port (string->number number))]
                  #:args ([host LOCALHOST]) host))
  (void (big-bang (world #f "" #f)
          [name player]
          [register address]
          [port tcp-port]
          [to-draw draw]
          [on-tick tick 1/4]
          [on-key press]
          [on-receive receive]
          [stop-when world-done? draw])))
