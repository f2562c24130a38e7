{{available}}
extension {{name}}Settings: Animatable {
    var animatableData: AnimatableData {
        get {
            AnimatableData(values: [
                {{getters}}
            ])
        }
        set {
            {{setters}}
        }
    }

    struct AnimatableData: VectorArithmetic {
        var values: [Double]
        var magnitudeSquared: Double { values.reduce(0) { $0 + $1 * $1 } }
        mutating func scale(by factor: Double) { values = values.map { $0 * factor } }
        static var zero: Self { Self(values: Array(repeating: 0, count: {{count}})) }
        static func + (a: Self, b: Self) -> Self { Self(values: zip(a.values, b.values).map { $0 + $1 }) }
        static func - (a: Self, b: Self) -> Self { Self(values: zip(a.values, b.values).map { $0 - $1 }) }
    }
}
