let rec tail n total = if n = 0 then total else tail (n - 1) (total + n)
let rec non_tail n = if n = 0 then 0 else n + non_tail (n - 1)
let rec deep n = if n = 0 then 0 else (n + deep (n - 1)) mod 1_000_000_007

let () =
  let depth = int_of_string Sys.argv.(2) in
  Printf.printf "%d\n"
    (match Sys.argv.(1) with
     | "tail" -> tail depth 0
     | "non-tail" -> non_tail depth
     | _ -> deep depth)
