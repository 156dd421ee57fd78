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
;; Draws what is near this world's hero, who stays in the middle.
(define (draw-dungeon view)
  (define you (field view 'you))
  (define known (field view 'map))
  (define (place image x y scene)
    (define-values (dx dy) (values (- x (field you 'x)) (- y (field you 'y))))
    (if (and (<= (abs dx) 10) (<= (abs dy) 7))
        (place-image image (+ 300 (* 30 dx)) (+ 210 (* 30 dy)) scene)
        scene))
  (define (place-all things colour scene)
    (for/fold ([scene scene]) ([thing things])
      (place (square 26 "solid" colour) (field thing 'x) (field thing 'y) scene)))
  (define ground
    (for*/fold ([scene FLOOR])
               ([(row y) (in-indexed (field known 'rows))]
                [(tile x) (in-indexed row)])
      (place (tile-image tile) (+ x (field known 'x)) (+ y (field known 'y)) scene)))
  (overlay/align "left" "top"
                 (text (~a " health " (field you 'health) "   score " (field you 'score)) 18 "white")
                 (place-all (list you) "green"
                            (place-all (field view 'heroes) "cyan"
                                       (place-all (field view 'monsters) "red" ground)))))

;; Char -> Image
(define tile-image
  (let ([made (make-hash (list (cons #\# (square 30 "solid" "royal blue"))))])
    (lambda (tile) (hash-ref! made tile (lambda () (text (string tile) 20 "gold"))))))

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
