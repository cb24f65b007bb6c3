#lang racket/base

(define (tail n total) (if (= n 0) total (tail (- n 1) (+ total n))))
(define (non-tail n) (if (= n 0) 0 (+ n (non-tail (- n 1)))))
(define (deep n) (if (= n 0) 0 (remainder (+ n (deep (- n 1))) 1000000007)))

(define arguments (current-command-line-arguments))
(define depth (string->number (vector-ref arguments 1)))
(displayln
 (case (vector-ref arguments 0)
   [("tail") (tail depth 0)]
   [("non-tail") (non-tail depth)]
   [else (deep depth)]))
