enum Light { case red, amber, green }
indirect enum Tree { case leaf, node(Tree, Int, Tree) }
func check(light: Light, maybe: Light?, flag: Bool, tree: Tree, number: Int) {
    switch light { case .red: break }
    switch maybe { case .red?, .amber?, nil: break }
    switch (flag, light) { case (true, _), (_, .red): break }
    switch tree { case .leaf, .node(.leaf, _, _): break }
    switch number { case 0: break; case 1...: break }
    switch light { case .red, .amber: break; case .green where flag: break }
}
func complete(result: Result<Int, Never>, pair: (Bool, Bool?)) {
    switch result { case .success: break }
    switch pair { case (true, _), (false, nil), (_, .some): break }
}
