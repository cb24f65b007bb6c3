let curly = “hello”
let single = 'a'
let open = "never closed
let escape = "bad \q and \u{D800}"
let number = 12abc + 0b102
let dash = 3 – 1
let half = .5
let uneven= 1
let text = """
    enough
  too little
    """
# a comment from elsewhere
/* never closed
