{{about}}
//
// Add this file and {{metal_files}} to an app or a Swift package.
//
{{usage}}

import SwiftUI

{{available}}
struct {{name}}Settings: Equatable, Sendable {
    {{settings}}
}

{{effect}}

{{animatable}}
{{tracks}}

private extension Bundle {
    #if SWIFT_PACKAGE
    static let shaders = Bundle.module
    #else
    static let shaders = Bundle.main
    #endif
}

#if DEBUG
{{available}}
private struct {{name}}Demo: View {
    @State private var settings = {{name}}Settings()
    {{demo_state}}

    var body: some View {
        VStack {
            Rectangle()
                .fill(Color.indigo)
                .overlay { Image(systemName: "swift").font(.system(size: 140)).foregroundStyle(Color.orange) }
                .frame(height: 240)
                .{{call}}({{demo_arguments}})
            Form {
                {{controls}}
            }
        }
    }
}

#Preview {
    Group {
        if #available(iOS 17, macOS 14, *) { {{name}}Demo() }
    }
}
#endif
