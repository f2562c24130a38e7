{{available}}
struct {{name}}Effect: ViewModifier, Animatable {
    var settings = {{name}}Settings()
    {{time}}
    var isEnabled = true
    @Environment(\.displayScale) private var displayScale

    nonisolated var animatableData: {{name}}Settings.AnimatableData {
        get { settings.animatableData }
        set { settings.animatableData = newValue }
    }

    func body(content: Content) -> some View {
        {{shading}}
    }
}

{{entry}}
