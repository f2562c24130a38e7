{{about}}
//
// Add this file and {{name}}Effect.metal to your app's target (iOS 17, macOS 14):
//
//     if shown { someView.transition(.{{call}}()) }
//     withAnimation(.{{call}}) { shown.toggle() }
//
// A shader sees only its own view, so one view comes or goes while what is behind it stays.

import SwiftUI

struct {{name}}Settings: Equatable, Sendable {
    {{settings}}
}

struct {{name}}Effect: ViewModifier, Animatable {
    static let duration: Double = {{duration}}

    /// From 0 to 1, as `Animation.{{call}}` drives it.
    var amount: Double
    let isLeaving: Bool
    let settings: {{name}}Settings
    @Environment(\.displayScale) private var displayScale

    init(amount: Double, isLeaving: Bool = false, settings: {{name}}Settings = .init()) {
        self.amount = amount
        self.isLeaving = isLeaving
        self.settings = settings
    }

    nonisolated var animatableData: Double {
        get { amount }
        set { amount = newValue }
    }

    func body(content: Content) -> some View {
        let scale = displayScale
        {{steps}}
        {{locals}}
        return content
            {{effects}}
    }
}

extension View {
    /// Holds the transition part of the way, as for a drag.
    func {{call}}(amount: Double, isLeaving: Bool = false, settings: {{name}}Settings = .init()) -> some View {
        modifier({{name}}Effect(amount: amount, isLeaving: isLeaving, settings: settings))
    }
}

extension Animation {
    static var {{call}}: Animation { {{animation}} }
}

extension AnyTransition {
    @MainActor static func {{call}}(_ settings: {{name}}Settings = .init()) -> AnyTransition {
        let insertion = AnyTransition.modifier(
            active: {{name}}Effect(amount: 0, settings: settings),
            identity: {{name}}Effect(amount: 1, settings: settings)
        )
        let removal = AnyTransition.modifier(
            active: {{name}}Effect(amount: 1, isLeaving: true, settings: settings),
            identity: {{name}}Effect(amount: 0, isLeaving: true, settings: settings)
        )
        return AnyTransition.asymmetric(insertion: insertion, removal: removal).animation(.{{call}})
    }
}
{{tracks}}

private struct {{name}}Demo: View {
    @State var settings = {{name}}Settings()
    @State var amount: Double = 0.5

    var body: some View {
        VStack {
            Rectangle()
                .fill(Color.indigo)
                .overlay { Image(systemName: "swift").font(.system(size: 140)).foregroundStyle(Color.orange) }
                .frame(height: 240)
                .compositingGroup()
                .{{call}}(amount: amount, settings: settings)
            Form {
                Button("Play") { withAnimation(.{{call}}) { amount = amount < 1 ? 1 : 0 } }
                LabeledContent("Amount") { Slider(value: $amount, in: 0...1) }
                {{controls}}
            }
        }
    }
}

#Preview {
    {{name}}Demo()
}
