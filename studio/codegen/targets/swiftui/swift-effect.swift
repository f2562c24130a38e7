.visualEffect { view, proxy in
    view.{{method}}(ShaderLibrary.{{function}}(
        {{arguments}}
    ){{reach}})
}
