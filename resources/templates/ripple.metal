#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

/// Rings spread from a point, as on water.
///
/// - Parameter center: Where they start, in UV coordinates.
/// - Parameter strength: How far they move the view, from 0 to 40 points. Try starting with 12.
[[ stitchable ]] half4 ripple(
    float2 position, SwiftUI::Layer layer, float2 size, float time, float2 center, float strength
) {
    float2 offset = position - center * size;
    float away = length(offset) / size.y;
    float wave = sin(40 * away - M_PI_F * 2 * time) * smoothstep(0.5, 0.0, away);
    return layer.sample(position + offset / max(length(offset), 1.0) * wave * strength);
}
