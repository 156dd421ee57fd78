#lang racket

;; A world for the card game War. It is an ordinary 2htdp/universe world: it keeps a
;; deck, sends the top card on Space, and puts the cards that it receives at the bottom.
;;
;;   universe --racket war
;;   racket war.rkt [--name NAME] [--port PORT] [--auto] [HOST]

(require 2htdp/image 2htdp/universe)

;; A Card is (list Rank Suit): a number from 2 to 14, and one of the strings
;; "clubs", "diamonds", "hearts" and "spades".
;; A Message is a list of Cards, or 'done.

;; A World is (world [List-of Card] [Maybe Card] Boolean):
;; the deck, top first; the card played last; and whether the universe has sent 'done.
(struct world (deck played done?))

;; World -> World or Package
;; Sends the top card. With no cards the world waits, as it may yet win some back.
(define (play w)
  (match (world-deck w)
    [(cons top others) (make-package (world others top (world-done? w)) top)]
    ['() w]))

;; World KeyEvent -> World or Package
(define (press w key)
  (if (key=? key " ") (play w) w))

;; World Message -> World
(define (receive w message)
  (match message
    ['done (struct-copy world w [done? #t])]
    [(list 'refused reason _) (displayln reason) w]
    [cards (struct-copy world w [deck (append (world-deck w) cards)])]))

;; World -> Image
(define (draw w)
  (overlay
   (above (beside (back-image (length (world-deck w)))
                  (square 30 0 "white")
                  (if (world-played w) (card-image (world-played w)) (blank-card 0 "white")))
          (square 20 0 "white")
          (text (if (world-done? w) "The game is over" "Space plays the top card") 18 "white"))
   (rectangle 360 260 "solid" "dark green")))

;; Card -> Image
(define (card-image card)
  (match-define (list rank suit) card)
  (define face (if (<= rank 10) (~a rank) (list-ref '("J" "Q" "K" "A") (- rank 11))))
  (match-define (list _ sign colour)
    (assoc suit '(("clubs" "♣" "black") ("diamonds" "♦" "red") ("hearts" "♥" "red") ("spades" "♠" "black"))))
  (overlay (text (~a face sign) 36 colour) (blank-card "solid" "white")))

;; Natural -> Image
(define (back-image count)
  (overlay (text (~a count) 36 "white") (blank-card "solid" "navy")))

;; Mode Colour -> Image
(define (blank-card mode colour)
  (rectangle 100 140 mode colour))

(module+ main
  (define player "Racket")
  (define tcp-port 4567)
  (define auto? #f)
  (define address
    (command-line #:once-each
                  ["--name" text "Your name" (set! player text)]
                  ["--port" number "The port of the universe's Racket door" (set! tcp-port (string->number number))]
                  ["--auto" "Play a card on every tick, and close at the end" (set! auto? #t)]
                  #:args ([host LOCALHOST]) host))
  (define end
    (big-bang (world '() #f #f)
      [name player]
      [register address]
      [port tcp-port]
      [to-draw draw]
      [on-key press]
      [on-tick (if auto? play values) 1/5]
      [on-receive receive]
      [stop-when world-done? draw]
      [close-on-stop auto?]))
  (printf "Cards left: ~a\n" (length (world-deck end))))
