from allauth.account import views as account
from allauth.account.urls import urlpatterns as allauth_urls
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes.views import view_recovery_codes
from django.urls import include, path, re_path
from django.views.decorators.cache import never_cache

from athletes.limits import BAD_LINKS
from web.pages.login.views import NewCodes, TurnOff, TurnOn
from web.throttling import limit_guesses

# allauth's other pages would open sign-up, or change an address without an entry in the log.
ACCOUNT_PAGES = {
    "account_login",
    "account_logout",
    "account_inactive",
    "account_change_password",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key_done",
}

# Under the names by which allauth knows them.
two_factor = [
    path("", mfa.index, name="mfa_index"),
    path("code/", mfa.authenticate, name="mfa_authenticate"),
    path("on/", never_cache(TurnOn.as_view()), name="mfa_activate_totp"),
    path("off/", TurnOff.as_view(), name="mfa_deactivate_totp"),
    path("recovery-codes/", view_recovery_codes, name="mfa_view_recovery_codes"),
    path("recovery-codes/new/", NewCodes.as_view(), name="mfa_generate_recovery_codes"),
]

urlpatterns = [
    path("accounts/two-factor/", include(two_factor)),
    path("accounts/reauthenticate/", account.reauthenticate, name="account_reauthenticate"),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        limit_guesses(BAD_LINKS)(account.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("accounts/", include([url for url in allauth_urls if url.name in ACCOUNT_PAGES])),
]
