// One function of each kind, and each kind of argument.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

/// Tints the view in bands. More follows.
///
/// - Parameter width: How wide a band is. A range of 2 to 40 works well; try
///   starting with 6.
/// - Parameter tint: The colour of every other band.
[[ stitchable ]] half4 bands(float2 position, half4 color, float width, half4 tint, float strength = 0.75) {
    bool isOdd = int(position.x / width) & 1;
    return isOdd ? mix(color, tint * color.a, half(strength)) : color;
}

[[stitchable]] half4 split(float2 position, SwiftUI::Layer layer, float2 offset) {
    half4 left = layer.sample(position - offset), right = layer.sample(position + offset);
    return half4(left.r, 0.5h * (left.g + right.g), right.b, max(left.a, right.a));
}

[[ stitchable ]] float2 sway(float2 position, float4 bounds, float time, float reach) {
    return position + float2(sin(position.y / bounds.w * 9 + time) * reach, 0.3);
}

[[ stitchable ]] half4 stripes(float2 position, float2 size, device const half4 *colors, int count) {
    return colors[int(position.x / size.x * 9) % count];
}

[[ stitchable ]] half4 outline(float2 position, half4 color, float2 size) {
    float d = position.y / size.y + 2 * position.x / size.x;
    return half4(20 * dfdx(d), 20 * dfdy(d), 10 * fwidth(d), 1);
}

static half4 tiled(texture2d<half> picture, sampler how, float2 uv) { return picture.sample(how, uv); }

[[ stitchable ]] half4 pasted(float2 position, half4 color, float2 size, texture2d<half> picture) {
    constexpr sampler held(filter::linear), blocks(address::repeat);
    constexpr sampler mirrored(coord::normalized, address::mirrored_repeat, filter::linear);
    float2 uv = position / size * 3.01 - 1;
    switch (int(position.x) % 6) {
        case 0: return tiled(picture, held, uv);
        case 1: return tiled(picture, blocks, uv);
        case 2: return tiled(picture, mirrored, uv);
        case 3: return picture.sample(sampler(address::clamp_to_zero, filter::linear), uv);
        case 4: return picture.sample(sampler(coord::pixel), position / 5);
        default: return picture.read(uint2(picture.get_width() - 1, picture.get_height() / 2));
    }
}

[[ stitchable ]] half4 iris(
    float2 position,
    half4 color,
    float2 size,
    float2 center,  // in UV coordinates
    float amount    // 0-1, the progress
) {
    return color * half(1 - smoothstep(amount - 0.1, amount, distance(position / size, center) + 0.1));
}
