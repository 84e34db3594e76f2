package android.app;

public class Activity extends android.content.Context {
    protected native void onPause();
    protected native void onResume();
    public native void requestPermissions(String[] permissions, int requestCode);
}
