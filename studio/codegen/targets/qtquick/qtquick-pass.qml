ShaderEffect {
    id: pass{{index}}
    anchors.fill: parent
    {{hidden}}
    property size viewport: Qt.size(width * Screen.devicePixelRatio, height * Screen.devicePixelRatio)
    {{lines}}
    vertexShader: Qt.resolvedUrl("{{type}}.vert.qsb")
    fragmentShader: Qt.resolvedUrl("{{stem}}.frag.qsb")
}
