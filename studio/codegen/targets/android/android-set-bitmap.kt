@Composable
private fun rememberAsset(name: String): Bitmap {
    val assets = LocalContext.current.assets
    return remember { assets.open(name).use { BitmapFactory.decodeStream(it) } }
}

@RequiresApi(33)
private fun RuntimeShader.setBitmap(name: String, bitmap: Bitmap, size: Size) {
    val picture = BitmapShader(bitmap, Shader.TileMode.CLAMP, Shader.TileMode.CLAMP)
    picture.filterMode = BitmapShader.FILTER_MODE_LINEAR
    picture.setLocalMatrix(Matrix().apply { setScale(size.width / bitmap.width, size.height / bitmap.height) })
    setInputShader(name, picture)
}
