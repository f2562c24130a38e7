{{about}}
//
// Add this file to your app's target, with {{name}}Effect.swift, which calls it.
// Positions and the size are in points, and the scale is the display's pixels to a point.

#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

{{functions}}
