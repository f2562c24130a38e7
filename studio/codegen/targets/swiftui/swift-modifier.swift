{{about}}
//
// Add this file and {{name}}Effect.metal to your app's target (iOS 17, macOS 14):
//
//     someView.{{call}}()              // plays from when it appears
//     someView.{{call}}(time: 0.5)     // stays at a time, in seconds

import SwiftUI

struct {{name}}Settings: Equatable, Sendable {
    {{settings}}
}

struct {{name}}Effect: ViewModifier {
    static let duration: Double = {{duration}}

    let settings: {{name}}Settings
    let fixedTime: Double?
    @State private var start = Date()
    @Environment(\.displayScale) private var displayScale

    init(settings: {{name}}Settings = .init(), time: Double? = nil) {
        self.settings = settings
        self.fixedTime = time
    }

    func body(content: Content) -> some View {
        TimelineView(.animation(paused: {{still}})) { context in
            shaded(content, elapsed: context.date.timeIntervalSince(start))
        }
    }

    private func shaded(_ content: Content, elapsed: Double) -> some View {
        let scale = displayScale
        {{steps}}
        {{locals}}
        return content
            {{effects}}
    }
}

extension View {
    func {{call}}(_ settings: {{name}}Settings = .init(), time: Double? = nil) -> some View {
        modifier({{name}}Effect(settings: settings, time: time))
    }
}
{{tracks}}

private struct {{name}}Demo: View {
    @State var settings = {{name}}Settings()
    @State var playing = true
    @State var time: Double = 0

    var body: some View {
        VStack {
            Rectangle()
                .fill(Color.indigo)
                .overlay { Image(systemName: "swift").font(.system(size: 140)).foregroundStyle(Color.orange) }
                .frame(height: 240)
                .compositingGroup()
                .{{call}}(settings, time: playing ? nil : time)
            Form {
                Toggle("Play", isOn: $playing)
                LabeledContent("Time") { Slider(value: $time, in: 0...{{duration}}) }.disabled(playing)
                {{controls}}
            }
        }
    }
}

#Preview {
    {{name}}Demo()
}
