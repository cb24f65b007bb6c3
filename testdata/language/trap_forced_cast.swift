// traps: Could not cast value of type 'main.Cat'
class Pet {}
final class Cat: Pet {}
final class Dog: Pet {}
for pet in [Dog(), Cat()] as [Pet] { print(pet as! Dog) }
