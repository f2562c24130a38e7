readonly property var keyframes: ({
    {{keyframes}}
})

{{player}}
