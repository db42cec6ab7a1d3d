"""What each client refuses, drops or alters, as known on 2027-01-02. Lifted limits are left out."""
