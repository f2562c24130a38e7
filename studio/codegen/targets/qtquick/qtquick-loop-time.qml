// Keyframes repeat with a loop.
readonly property int loopCount: loop ? Math.max(Math.ceil(time / duration) - 1, 0) : 0
readonly property real loopTime: time - loopCount * duration
