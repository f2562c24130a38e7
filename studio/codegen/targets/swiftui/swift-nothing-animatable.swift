{{available}}
extension {{name}}Settings: Animatable {
    typealias AnimatableData = EmptyAnimatableData
}
